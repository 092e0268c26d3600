#!/bin/sh
# record_link.sh COMMAND...: runs a link for plumbline_add_audit. Beside the output, OUTPUT.link gets
# the working folder and the command's words, each ended by a NUL.
previous=
for word in "$@"; do
  if [ "$previous" = -o ]; then
    printf '%s\0' "$(pwd)" "$@" >"$word.link"
  fi
  previous=$word
done
exec "$@"
