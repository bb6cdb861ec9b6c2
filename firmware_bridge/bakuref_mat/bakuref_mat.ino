// The Bakuref magnet mat, for an Arduino Uno or Nano (ATmega328P at 16 MHz).
//
// D2 to D5 drive S0 to S3 of up to four 16-channel multiplexers, whose outputs go to A0 to A3.
// The board only measures and talks: every decision is made by the computer.
// It uses no Arduino library, so that avr-g++ alone builds it too.

#include <avr/io.h>
#include <stdint.h>
#include <util/delay.h>

#include "layout.h"

const uint8_t PROTOCOL_VERSION = 1;
const uint32_t BAUD = 115200;
const uint8_t SCANS_A_SECOND = 60;
const uint8_t SCANS_A_GREETING = 15;
const uint8_t SAMPLES = 4;  // Summed, which halves the noise.
const uint8_t SETTLE_US = 20;  // A loose sensor's line, about 150 pF, drains through its 10k in 11 us.
const uint8_t CHANNELS = 16;
const uint8_t SENSORS = COLUMNS * ROWS;
const uint8_t SELECT_PINS = 0x0F << PD2;
const uint8_t END = 0xC0, ESC = 0xDB, ESC_END = 0xDC, ESC_ESC = 0xDD;  // SLIP, RFC 1055.

static_assert(COLUMNS * ROWS >= 1 && COLUMNS * ROWS <= 4 * CHANNELS, "A mat has 1 to 64 sensors");
static_assert(sizeof NAME <= 25, "NAME is too long");

static uint16_t readings[SENSORS];
static uint32_t scans;
static uint16_t sequence;
static uint32_t crc;

// A ring that its 8-bit indexes wrap by themselves. One scan is sent while the next is measured.
static uint8_t outbox[256];
static uint8_t head, tail;

static void pump() {
  if (head != tail && bit_is_set(UCSR0A, UDRE0)) UDR0 = outbox[tail++];
}

static void queue(uint8_t value) {
  do pump();
  while (uint8_t(head + 1) == tail);
  outbox[head++] = value;
}

static void put8(uint8_t value) {
  crc ^= value;
  for (uint8_t n = 0; n < 8; n++) crc = crc & 1 ? (crc >> 1) ^ 0xEDB88320 : crc >> 1;
  if (value == END || value == ESC) {
    queue(ESC);
    value = value == END ? ESC_END : ESC_ESC;
  }
  queue(value);
}

static void put16(uint16_t value) {
  put8(value);
  put8(value >> 8);
}

static void put32(uint32_t value) {
  put16(value);
  put16(value >> 16);
}

static void beginFrame(char kind) {
  queue(END);
  crc = 0xFFFFFFFF;
  put8(kind);
  put16(sequence++);
}

static void endFrame() {
  put32(~crc);
  queue(END);
}

static void sendHello() {
  beginFrame('H');
  put8(PROTOCOL_VERSION);
  put8(COLUMNS);
  put8(ROWS);
  put16(COLUMN_PITCH);
  put16(ROW_PITCH);
  put8(SCANS_A_SECOND);
  put16(1023 * SAMPLES);
  for (const char *letter = NAME; *letter; letter++) put8(*letter);
  endFrame();
}

static void sendHeartbeat() {
  beginFrame('B');
  put32(scans);
  endFrame();
}

static void sendReadings() {
  beginFrame('R');
  for (uint8_t sensor = 0; sensor < SENSORS; sensor++) put16(readings[sensor]);
  endFrame();
}

static uint16_t measure(uint8_t pin) {
  ADMUX = _BV(REFS0) | pin;  // Against the 5 V that feeds the sensors, so that its sag cancels.
  uint16_t sum = 0;
  for (uint8_t n = 0; n < SAMPLES; n++) {
    ADCSRA |= _BV(ADSC);
    while (bit_is_set(ADCSRA, ADSC)) pump();
    sum += ADC;
  }
  return sum;
}

static void scan() {
  for (uint8_t channel = 0; channel < CHANNELS; channel++) {
    PORTD = (PORTD & ~SELECT_PINS) | channel << PD2;
    _delay_us(SETTLE_US);
    for (uint8_t sensor = channel; sensor < SENSORS; sensor += CHANNELS) {
      readings[sensor] = measure(sensor / CHANNELS);
    }
  }
}

void setup() {
  DDRD |= SELECT_PINS;
  DIDR0 = 0x0F;
  // The data sheet allows 50 to 1000 kHz, with a typical error of 2 steps in 1024 at 200 kHz and 4.5 at 1000.
  // Most of that is a fixed offset and gain, which the computer's baseline takes off.
  ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1);  // 250 kHz: a scan takes about 15 ms, and at 125 kHz 28.

  UCSR0A = _BV(U2X0);
  UBRR0 = (F_CPU / 4 / BAUD - 1) / 2;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = _BV(TXEN0);

  TCCR1A = 0;
  TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);
  OCR1A = F_CPU / 64 / SCANS_A_SECOND - 1;
}

void loop() {
  if (scans % SCANS_A_GREETING == 0) {
    sendHello();
    sendHeartbeat();
  }
  scan();
  sendReadings();
  scans++;
  while (bit_is_clear(TIFR1, OCF1A)) pump();
  TIFR1 = _BV(OCF1A);
}

#ifndef ARDUINO
int main() {
  setup();
  for (;;) loop();
}
#endif
