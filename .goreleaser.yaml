# goreleaser release --snapshot --clean builds everything into dist/, and publishes nothing.
version: 2
project_name: tilewalk

before:
  hooks:
    - go run ./internal/manual bin/manual
    - sh -c 'gzip -9nf bin/manual/man/*.1'

builds:
  - main: ./cmd/tilewalk
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/tilewalk/tilewalk/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README*
      - docs
      - examples
      - { src: bin/manual/man/*, dst: man }
      - { src: bin/manual/completions/*, dst: completions }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The tilewalk project
    homepage: https://github.com/tilewalk/tilewalk
    license: MIT
    section: science
    description: |-
      plans walks on grids, and says how good they are
      Shortest tours with a true bound, whole-floor cleaning, ways out of mazes
      and Gray sweeps, on ROS maps, floor plans, spreadsheets and text.
    contents:
      - { src: LICENSE, dst: /usr/share/doc/tilewalk/copyright }
      - { src: docs, dst: /usr/share/doc/tilewalk/docs, type: tree }
      - { src: examples, dst: /usr/share/doc/tilewalk/examples, type: tree }
      - { src: bin/manual/man/*.1.gz, dst: /usr/share/man/man1/ }
      - { src: bin/manual/completions/tilewalk.bash, dst: /usr/share/bash-completion/completions/tilewalk }
      - { src: bin/manual/completions/_tilewalk, dst: /usr/share/zsh/vendor-completions/_tilewalk }
      - { src: bin/manual/completions/tilewalk.fish, dst: /usr/share/fish/vendor_completions.d/tilewalk.fish }

checksum:
  name_template: checksums.txt
