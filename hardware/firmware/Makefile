# Builds the sketch without the Arduino IDE, with Debian's gcc-avr, avr-libc and arduino-core-avr.

ARDUINO ?= /usr/share/arduino/hardware/arduino/avr
BUILD ?= build
PORT ?= /dev/ttyUSB0
UPLOAD_BAUD ?= 115200

CORE := $(ARDUINO)/cores/arduino
CORE_FILES := wiring.c hooks.c main.cpp HardwareSerial.cpp HardwareSerial0.cpp Print.cpp WMath.cpp abi.cpp
FLAGS := -mmcu=atmega328p -DF_CPU=16000000L -Os -ffunction-sections -fdata-sections -I$(CORE) -I$(ARDUINO)/variants/standard

$(BUILD)/referee_leds.hex: $(BUILD)/referee_leds.elf
	avr-objcopy -O ihex -R .eeprom $< $@

$(BUILD)/referee_leds.elf: $(BUILD)/referee_leds.o $(CORE_FILES:%=$(BUILD)/%.o)
	avr-gcc $(FLAGS) -Wl,--gc-sections $^ -o $@

$(BUILD)/referee_leds.o: referee_leds/referee_leds.ino | $(BUILD)
	avr-g++ $(FLAGS) -std=gnu++11 -Wall -Wextra -Werror -x c++ -c $< -o $@

$(BUILD)/%.c.o: $(CORE)/%.c | $(BUILD)
	avr-gcc $(FLAGS) -c $< -o $@

$(BUILD)/%.cpp.o: $(CORE)/%.cpp | $(BUILD)
	avr-g++ $(FLAGS) -std=gnu++11 -c $< -o $@

$(BUILD):
	mkdir -p $@

.PHONY: flash
flash: $(BUILD)/referee_leds.hex
	avrdude -p atmega328p -c arduino -b $(UPLOAD_BAUD) -P $(PORT) -U flash:w:$<:i
