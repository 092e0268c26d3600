# shellcheck shell=bash
# The tool knows its own grammar, and says what may come next.

_plumbline() {
  local words=() word lines
  # Bash makes three words of --op=name.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  [[ ${COMP_WORDS[COMP_CWORD]} == = ]] && words+=("") || words+=("$2")

  mapfile -t lines < <("${1/#\~/$HOME}" --complete "${words[@]}" 2>/dev/null | cut -f1)
  COMPREPLY=("${lines[@]:1}")
  if [[ ${lines[0]:-} == files ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "${words[-1]}")
  fi
}

complete -F _plumbline plumbline
