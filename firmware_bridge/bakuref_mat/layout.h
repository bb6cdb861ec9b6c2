// The mat as you built it. Sensor n lies in column n % COLUMNS of row n / COLUMNS,
// and is wired to channel n % 16 of multiplexer n / 16.
#pragma once

const uint8_t COLUMNS = 8;
const uint8_t ROWS = 8;

// From one sensor's centre to the next, in tenths of a millimetre.
const uint16_t COLUMN_PITCH = 240;
const uint16_t ROW_PITCH = 240;

// Up to 24 ASCII characters.
const char NAME[] = "Bakuref mat";
