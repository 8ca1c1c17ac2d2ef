/* An ATmega328P with WS2812B LEDs on pin D6.
 *
 *     board FIRMWARE.elf SECONDS < writes
 *
 * Each line of input is one write by the host: microseconds since reset, then the bytes in hexadecimal.
 * Output: "frame MICROSECONDS HEX" for what the LEDs latch, "said HEX" for each byte that the board sends,
 * "mistimed N" for pulses outside the WS2812B's limits, and "lost N" for bytes that came while it was deaf.
 */
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CYCLES_PER_US = 16, BYTE_CYCLES = 16000000 / 11520, LATCH_CYCLES = 50 * CYCLES_PER_US };
enum { STARTED_CYCLES = 50000 * CYCLES_PER_US };

static avr_t *avr;
static unsigned char levels[4096];
static unsigned bits, mistimed;
static avr_cycle_count_t rose, fell;

static void latch(void) {
    printf("frame %llu ", (unsigned long long)fell / CYCLES_PER_US);
    for (unsigned index = 0; index < bits / 8; index++) printf("%02x", levels[index]);
    puts("");
    mistimed += bits % 24 != 0;
    bits = 0;
}

/* A 0 is high for 0.25 to 0.55 us and a 1 for 0.65 to 0.95 us. Some LEDs latch after as little as 6 us low. */
static void on_pin(avr_irq_t *irq, uint32_t high, void *unused) {
    if (high == irq->value) return;
    if (high) {
        mistimed += bits && avr->cycle - fell > 5 * CYCLES_PER_US;
        rose = avr->cycle;
    } else if (rose && bits < 8 * sizeof levels) {
        const unsigned ns = (avr->cycle - rose) * 1000 / CYCLES_PER_US;
        mistimed += ns < 250 || (ns > 550 && ns < 650) || ns > 950;
        levels[bits / 8] = levels[bits / 8] << 1 | (ns > 600);
        bits++;
        fell = avr->cycle;
    }
}

static void on_uart(avr_irq_t *irq, uint32_t byte, void *unused) { printf("said %02x\n", byte); }

/* simavr keeps every byte. The chip loses them once its interrupts have been off for longer than a byte takes. */
static unsigned lost, came_while_off;

static void run_until(avr_cycle_count_t cycle) {
    static avr_cycle_count_t on_at;
    while (avr->cycle < cycle) {
        if (avr_run(avr) >= cpu_Done) exit(2);
        if (avr->sreg[S_I]) {
            lost += avr->cycle - on_at > BYTE_CYCLES ? came_while_off : 0;
            on_at = avr->cycle;
            came_while_off = 0;
        }
        if (bits && fell > rose && avr->cycle - fell > LATCH_CYCLES) latch();
    }
}

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    if (count != 3 || elf_read_firmware(arguments[1], &firmware)) return 1;
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    firmware.frequency = CYCLES_PER_US * 1000000;
    avr_load_firmware(avr, &firmware);
    uint32_t no_echo_or_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 6), on_pin, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_uart, NULL);

    /* simavr 1.6 takes 11 bits for a byte, so it would fall behind the wire. A real UART takes 10. */
    run_until(STARTED_CYCLES);
    for (avr_io_t *io = avr->io_port; io; io = io->next) {
        avr_uart_t *uart = (avr_uart_t *)io;
        if (!strcmp(io->kind, "uart")) uart->cycles_per_byte = uart->cycles_per_byte * 10 / 11;
    }

    static char hex[1 << 16];
    unsigned long long us;
    unsigned byte;
    while (scanf("%llu %65535s", &us, hex) == 2) {
        run_until(us * CYCLES_PER_US);
        for (const char *next = hex; sscanf(next, "%2x", &byte) == 1; next += 2) {
            run_until(avr->cycle + BYTE_CYCLES);
            came_while_off += !avr->sreg[S_I];
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
        }
    }
    run_until(atof(arguments[2]) * firmware.frequency);
    printf("mistimed %u\nlost %u\n", mistimed, lost);
    return 0;
}
