# shellcheck shell=bash
# Completion for mirscope-cli. The program itself is asked for its commands, options and passes.

# Adds each line of standard input that starts with $1.
_mirscope_cli_offer() {
  local line
  while IFS= read -r line; do
    [[ $line == "$1"* ]] && printf -v line %q "$line" && COMPREPLY+=("$line")
  done
}

_mirscope_cli() {
  local program=$1 word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} file
  COMPREPLY=()
  # Bash splits --pass=NAME into three words.
  [[ $word == = ]] && word=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

  if ((COMP_CWORD == 1)); then
    _mirscope_cli_offer "$word" < <("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
  elif [[ $previous == --pass || $previous == -p ]]; then
    _mirscope_cli_offer "$word" < <("$program" passes | cut -f 1)
  elif [[ $previous == --function || $previous == -f ]]; then
    for file in "${COMP_WORDS[@]}"; do
      [[ $file == *.mir && -f $file ]] &&
        _mirscope_cli_offer "$word" < <("$program" list -- "$file" 2>/dev/null | cut -f 1)
    done
  elif [[ $word == -* ]]; then
    _mirscope_cli_offer "$word" < <("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-[^ ], \)\{0,1\}\(--[a-z-]*\).*/\2/p')
  fi
  return 0
}

complete -o default -F _mirscope_cli mirscope-cli
