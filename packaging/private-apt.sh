# shellcheck shell=bash
# For the scripts that take packages from another Debian release, and install nothing.

# Takes a folder for apt's lists and downloads, `deb` or `deb-src`, and the releases. private_apt then runs apt-get on those.
set_up_private_apt() {
    local folder=$1 kind=$2 keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror release
    # shellcheck disable=SC2016 # apt fills this in.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    if [[ -z $mirror || ! -f $keyring ]]; then
        echo "error: apt knows no Debian mirror; run this on Debian, after apt-get update" >&2
        exit 1
    fi
    rm -rf "$folder"
    mkdir -p "$folder/lists/partial" "$folder/archives/partial" "$folder/none"
    : >"$folder/status"
    for release in "${@:3}"; do
        echo "$kind [signed-by=$keyring] $mirror $release main"
    done >"$folder/sources.list"
    private_apt_options=(-qq -o Dir::Etc::sourcelist="$folder/sources.list" -o Dir::Etc::sourceparts="$folder/none"
        -o Dir::State::lists="$folder/lists" -o Dir::State::status="$folder/status" -o Dir::Cache="$folder")
    private_apt update
}

private_apt() {
    apt-get "${private_apt_options[@]}" "$@"
}
