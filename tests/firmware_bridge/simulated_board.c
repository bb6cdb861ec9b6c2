// Runs the firmware in simavr, wired to four multiplexers, with its serial line on a pseudo-terminal.
//
// Usage: simulated_board FIRMWARE.elf
// It prints the terminal's name. Then each line of input, "SECONDS" and 64 voltages in millivolts,
// holds those voltages for that much of the chip's time, and is answered with the cycles run so far.

#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include <avr_adc.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

enum { SENSORS = 64, CHANNELS = 16, HERTZ = 16000000, SUPPLY_MV = 5000 };
enum { DDRD = 0x2A, PORTD = 0x2B, UCSR0A = 0xC0, UBRR0L = 0xC4, U2X0 = 1 };

static avr_t *chip;
static int terminal;
static unsigned millivolts[SENSORS];

static void convert(avr_irq_t *irq, uint32_t value, void *unused) {
  int channel = (chip->data[PORTD] & chip->data[DDRD]) >> 2 & 0x0F;
  for (int pin = 0; pin < SENSORS / CHANNELS; pin++) {
    avr_irq_t *input = avr_io_getirq(chip, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + pin);
    avr_raise_irq(input, millivolts[pin * CHANNELS + channel]);
  }
}

static void transmit(avr_irq_t *irq, uint32_t value, void *unused) {
  // A pseudo-terminal has no speed, so a wrong one has to be caught here.
  int baud = HERTZ / (chip->data[UCSR0A] >> U2X0 & 1 ? 8 : 16) / (chip->data[UBRR0L] + 1);
  uint8_t byte = abs(baud - 115200) < 2900 ? value : 0xFF;
  if (write(terminal, &byte, 1) != 1) exit(1);
}

static const char *open_terminal(void) {
  struct termios raw;
  terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) || unlockpt(terminal)) exit(1);
  int far = open(ptsname(terminal), O_RDWR | O_NOCTTY);  // Kept open, so that readers may come and go.
  tcgetattr(far, &raw);
  cfmakeraw(&raw);
  tcsetattr(far, TCSANOW, &raw);
  return ptsname(terminal);
}

int main(int count, char **arguments) {
  FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);  // simavr chats on standard output.
  setlinebuf(answers);

  elf_firmware_t firmware = {0};
  if (count != 2 || elf_read_firmware(arguments[1], &firmware)) return 1;
  chip = avr_make_mcu_by_name("atmega328p");
  avr_init(chip);
  avr_load_firmware(chip, &firmware);
  chip->frequency = HERTZ;
  chip->vcc = chip->avcc = SUPPLY_MV;

  uint32_t no_flags = 0;  // No echo, and no sleeping while the firmware polls.
  avr_ioctl(chip, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  avr_irq_register_notify(avr_io_getirq(chip, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), transmit, NULL);
  avr_irq_register_notify(avr_io_getirq(chip, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), convert, NULL);
  fprintf(answers, "%s\n", open_terminal());

  for (double seconds; scanf("%lf", &seconds) == 1;) {
    for (int sensor = 0; sensor < SENSORS; sensor++) {
      if (scanf("%u", &millivolts[sensor]) != 1) return 1;
    }
    for (avr_cycle_count_t until = chip->cycle + seconds * HERTZ; chip->cycle < until;) {
      if (avr_run(chip) != cpu_Running) return 1;
    }
    fprintf(answers, "%llu\n", (unsigned long long)chip->cycle);
  }
  return 0;
}
