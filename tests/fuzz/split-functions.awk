# Writes each short function of the .mir files to a file of its own, whose name starts with `prefix`.
# Comments and IR are dropped, and the first RUN line's target is kept.
function finish(file) {
  if (text ~ /(^|\n)body:/ && length(text) < 2500 && taken++ < most) {
    file = prefix (++count)
    printf "# RUN: llc%s\n---\n%s", target, text >file
    close(file)
  }
  text = ""
}
FNR == 1 { finish(); target = ""; taken = 0 }
/^# *RUN:/ && target == "" {
  for (i = 1; i <= NF; i++)
    if ($i ~ /^-+m(triple|arch|cpu|attr)=/) target = target " " $i
}
/^(---|\.\.\.)/ { finish(); next }
!/^[ \t]*([#;]|$)/ { text = text $0 "\n" }
END { finish() }
