// Shows Adalight frames on WS2812B LEDs. For an Arduino Uno or Nano at 16 MHz; needs no library.
// The strip's data wire goes to pin D6. The frames say how many LEDs there are.

#include <Arduino.h>

#if !defined(__AVR_ATmega328P__) || F_CPU != 16000000L
#error "The timing of the LED signal is for an ATmega328P at 16 MHz."
#endif

const uint8_t LED_BIT = PD6;
const uint16_t MOST_LEDS = 300;
const uint32_t BAUD = 115200;
// The referee pauses for 12 ms between frames, so a frame that stops for this long has been cut.
const uint32_t CUT_US = 8000;
const uint32_t GREET_EVERY_MS = 1000;
// The referee repeats a frame twice a second. If it has died, the lights go off.
const uint32_t BLANK_AFTER_MS = 5000;
const int NOTHING = -1;

uint8_t levels[3 * MOST_LEDS];  // green, red, blue: the order that the LEDs take
uint16_t lit = 0;
uint32_t shownAt = 0, greetedAt = 0;

// A bit takes 20 or 21 cycles: high for 6 (0.38 us) if it is a 0, and for 13 (0.81 us) if it is a 1.
void show(uint16_t leds) {
  const uint8_t *next = levels;
  noInterrupts();
  for (uint16_t left = 3 * leds; left > 0; left--) {
    uint8_t level = *next++, bits = 8;
    asm volatile(
        "1: sbi %[port], %[pin]\n"
        "   nop\n nop\n nop\n"
        "   sbrs %[level], 7\n"
        "   cbi %[port], %[pin]\n"
        "   lsl %[level]\n"
        "   nop\n nop\n nop\n nop\n nop\n"
        "   cbi %[port], %[pin]\n"
        "   nop\n nop\n"
        "   dec %[bits]\n"
        "   brne 1b\n"
        : [level] "+r"(level), [bits] "+r"(bits)
        : [port] "I"(_SFR_IO_ADDR(PORTD)), [pin] "I"(LED_BIT));
  }
  interrupts();
  delayMicroseconds(300);  // the LEDs take the new levels once the line has been low this long
}

void blank(uint16_t leds) {
  memset(levels, 0, sizeof levels);
  show(leds);
  lit = 0;
}

int nextByte() {
  const uint32_t start = micros();
  while (!Serial.available()) {
    if (micros() - start > CUT_US) return NOTHING;
  }
  return Serial.read();
}

// Slides along the bytes until six of them are a header. Gives its count of LEDs, or 0 after a pause.
uint32_t readHeader() {
  uint8_t last[6] = {};
  for (int next = nextByte(); next != NOTHING; next = nextByte()) {
    memmove(last, last + 1, 5);
    last[5] = next;
    if (memcmp(last, "Ada", 3) == 0 && (last[3] ^ last[4] ^ 0x55) == last[5]) return word(last[3], last[4]) + 1UL;
  }
  return 0;
}

bool readColours(uint32_t leds) {
  static const uint8_t PLACES[] = {1, 0, 2};  // of red, green and blue
  for (uint32_t led = 0; led < leds; led++) {
    for (uint8_t channel = 0; channel < 3; channel++) {
      const int level = nextByte();
      if (level == NOTHING) return false;
      if (led < MOST_LEDS) levels[3 * led + PLACES[channel]] = level;
    }
  }
  return true;
}

void greet() {
  Serial.print("Ada\n");
  greetedAt = millis();
}

void setup() {
  DDRD |= _BV(LED_BIT);
  blank(MOST_LEDS);
  Serial.begin(BAUD);
  greet();
}

void loop() {
  const uint32_t leds = readHeader();
  if (leds > 0 && readColours(leds)) {
    lit = leds < MOST_LEDS ? leds : MOST_LEDS;
    show(lit);
    shownAt = greetedAt = millis();
  } else if (lit > 0 && millis() - shownAt > BLANK_AFTER_MS) {
    blank(lit);
  } else if (millis() - greetedAt > GREET_EVERY_MS) {
    greet();
  }
}
