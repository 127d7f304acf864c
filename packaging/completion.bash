# Bash completion for agon. The words come from its own help, so they are never out of date.
_agon() {
  local program=$1 current=$2 previous=$3 words
  local -a typed=()
  local word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == -* || ${#typed[@]} == 3 ]] && break
    typed+=("$word")
  done

  local -a command=("${typed[@]:0:1}")
  [[ ${typed[0]-} == @(replay|bot|referee) ]] && command=("${typed[@]:0:2}")
  local game=${typed[${#command[@]}]-} help
  help=$("$program" "${command[@]}" --help 2>/dev/null)

  if [[ $help == *" COMMAND [OPTIONS]"* ]]; then
    words=$(awk -v column=$((${#command[@]} + 1)) '/^  /{print $column}' <<<"$help")
  elif [[ $current == -* ]]; then
    words=$(grep -oE '^  (-.,)?--[a-z0-9-]+' <<<"$help" | sed 's/.*--/--/')
  elif [[ $previous == @(-b|--bot|--candidate|--baseline) ]]; then
    words=$("$program" bots "$game" 2>/dev/null | awk 'NR > 1 && /^[^ ]/{print $2}')
  elif [[ -z $game && $previous != -* && $help == *$'\n  GAME'* ]]; then
    words=$("$program" games | awk 'NR > 1{print $1}')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$current")
}
complete -o default -F _agon agon
