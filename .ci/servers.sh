# What the server suites need, on Debian. The suites start moto and Chromium themselves.

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_programs() {
  local missing=()
  command -v chromium >/dev/null || missing+=(chromium)
  command -v openssl >/dev/null || missing+=(openssl)
  command -v psql >/dev/null || missing+=(postgresql-client)
  [ -n "${TEST_DATABASE_URL:-}" ] || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
  if [ ${#missing[@]} -gt 0 ]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
  fi

  if [ -z "${MOTO_SERVER:-}" ]; then
    local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/chronoscope/moto-5.1"
    [ -x "$prefix/bin/moto_server" ] || micromamba create -y -q -p "$prefix" -c conda-forge moto=5.1 flask flask-cors
    export MOTO_SERVER="$prefix/bin/moto_server"
  fi
}

# Uses TEST_DATABASE_URL, else a local server that trusts loopback, else starts one for this run.
start_postgres() {
  [ -z "${TEST_DATABASE_URL:-}" ] || return 0
  export TEST_DATABASE_URL=postgres://postgres@127.0.0.1:5432/postgres
  psql -w "$TEST_DATABASE_URL" -c 'select' >/dev/null 2>&1 && return 0

  local bin folder port=54329 as_owner=()
  bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
  folder=$(mktemp -d)
  # Postgres refuses to run as root.
  if [ "$(id -u)" = 0 ]; then
    chown postgres "$folder"
    as_owner=(runuser -u postgres --)
  fi
  (cd "$folder" && "${as_owner[@]}" "$bin/initdb" -A trust -U postgres -E UTF8 -D data >/dev/null &&
    "${as_owner[@]}" "$bin/pg_ctl" -D data -l log -o "-p $port -k $folder" -w start)
  trap "cd '$folder' && ${as_owner[*]} '$bin/pg_ctl' -D data -m fast stop && rm -rf '$folder'" EXIT
  export TEST_DATABASE_URL=postgres://postgres@127.0.0.1:$port/postgres
}
