while read -r line; do
  case $line in *'"type":"end"'*) ;; *) echo '{"action": "up"}' ;; esac
done
