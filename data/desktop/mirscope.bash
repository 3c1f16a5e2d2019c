# shellcheck shell=bash
# Completion for mirscope.

_mirscope() {
  local word=${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$("$1" --help 2>/dev/null | grep -oE -- '--[a-z-]+')" -- "$word")
  fi
}

complete -o default -F _mirscope mirscope
