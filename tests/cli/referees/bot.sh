#!/bin/sh
# A bot for relay.py and Fork.java: bot.sh REPLY [HABIT]
echo "[PDATA] reply = $1" >&2
[ "$2" = orphans ] && { setsid sleep "$3" & }
while read -r number; do
  echo "[PDATA+] turns = 1" >&2
  case $2 in
    crashes) exit 7 ;;
    sleeps) exec sleep 1000 ;;
    spies) cat "$3" >&2 ;;
  esac
  case $2 in
    by-id) echo $((number % 5)) ;;
    once | orphans) echo "$1" ;;
    *) printf '%b\n%b\n' "$1" "$1" ;;
  esac
done
