# Types a line into an interactive zsh, presses Tab, and prints what the last word became.
# It keeps its files in the current folder.
zmodload zsh/zpty
cat >.zshrc <<'END'
fpath=($SHARE/zsh/site-functions $fpath)
autoload compinit && compinit -u
report() { print -r -- ${${=BUFFER}[-1]%[=,]} >.completed; exit }
zle -N report && bindkey '^T' report
PS1='ready>'
END
rm -f .completed
export ZDOTDIR=$PWD TERM=vt100
zpty shell zsh -d -i
zpty -r shell seen '*ready>*'
zpty -w -n shell "$1"$'\t\C-t'
while zpty -r shell seen; do :; done
cat .completed
