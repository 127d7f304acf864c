CFLAGS ?= -O2 -Wall

bot.so: bot.c agon_plugin.h values.h
	$(CC) $(CFLAGS) -shared -fPIC -o $@ $< -lm
