# shellcheck shell=sh
# Timing commands, and printing the rows of the benchmark's Markdown table. Sourced by `run`.

# measure SECONDS STATUS COMMAND…: sets $time in milliseconds and $memory in megabytes. Both are
# empty if the command fails, and then what it said is shown.
# shellcheck disable=SC2034 # They are for the caller.
measure() {
  time='' memory=''
  if ! figures=$("${timer:?}" "$@" 2>errors); then
    tail -n 5 errors >&2
    return 0
  fi
  memory=${figures##* }
  time=${figures%% *}
  if [ "${BENCH_CLOCK:-wall}" = processor ]; then
    time=$(echo "$figures" | cut -d ' ' -f 2)
  fi
}

# show VALUE UNIT: to two or three digits.
show() {
  awk -v value="$1" -v unit="$2" 'BEGIN {
    if (value == "") { print "failed"; exit }
    if (unit == " ms" && value >= 1000) { value /= 1000; unit = " s" }
    printf value < 10 || (unit == "%" && value < 100) ? "%.1f%s\n" : "%.0f%s\n", value, unit
  }'
}

quotient() {
  [ -z "$1" ] || [ -z "$2" ] || awk -v a="$1" -v b="$2" 'BEGIN { print a / b }'
}

# meets VALUE ≥|≤ LIMIT
meets() {
  [ -n "$1" ] && awk -v value="$1" -v sense="$2" -v limit="$3" \
    'BEGIN { exit !(sense == "≥" ? value >= limit : value <= limit) }'
}

begin_table() {
  echo '| Work | Mirscope | Beside | Ratio | Target | Met |'
  echo '| --- | ---: | ---: | ---: | ---: | --- |'
}

heading() {
  echo "| **$1** | | | | | |"
}

# row WORK OURS BESIDE RATIO VALUE ≥|≤ LIMIT UNIT
row() {
  verdict=yes
  meets "$5" "$6" "$7" || verdict='**no**'
  echo "| $1 | $2 | $3 | $4 | $6 $7$8 | $verdict |"
}

# row_faster WORK OUR-TIME PEER-TIME TIMES
row_faster() {
  ratio=$(quotient "$3" "$2")
  row "$1" "$(show "$2" ' ms')" "$(show "$3" ' ms')" "$(show "$ratio" x)" "$ratio" ≥ "$4" x
}

# row_within WORK OURS BASE UNIT TIMES
row_within() {
  ratio=$(quotient "$2" "$3")
  row "$1" "$(show "$2" "$4")" "$(show "$3" "$4")" "$(show "$ratio" x)" "$ratio" ≤ "$5" x
}

# row_alone WORK VALUE ≥|≤ LIMIT UNIT
row_alone() {
  row "$1" "$(show "$2" "$5")" '' '' "$2" "$3" "$4" "$5"
}

# figure TEXT BEFORE [AFTER]: the first number in a program's report that stands between those.
figure() {
  printf '%s\n' "$1" | sed -n "s/.*$2\([0-9][0-9.]*\)${3:-}.*/\1/p" | head -n 1
}
