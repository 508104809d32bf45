site_name: kofferlift
site_description: The rules of the board game Hotel Checkout as a Python library.
copyright: >-
  kofferlift is unofficial. <em>Hotel Checkout</em> is a game by Ariel Laden (Tactic, 2009).

theme:
  name: material
  font: false # The site asks no other host for anything.
  logo: assets/logo.svg
  favicon: assets/logo.svg
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight

extra_css:
  - assets/manual.css

extra_javascript:
  - { path: assets/tables.js, type: module }

exclude_docs: |
  /_*/
  __pycache__/
  /playground/playground.html
  /playground/node_modules/
  /playground/package*.json

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks:
  - docs/_hooks/api.py
  - docs/_hooks/playground.py
  - docs/_hooks/schemas.py

watch:
  - src

plugins:
  - search:
      # Brackets end a word and a dot inside a name does not, so that `legal_moves()` and
      # `Match.play` are found.
      separator: '[\s\-,:!=\[\]()"`/]+|\.(?!\w)|&[lg]t;'
  - redirects:
      redirect_maps:
        ai/evaluation.md: reference/analysis.md#the-evaluation
        frontend/loop.md: frontend/terminal.md
        frontend/phases.md: concepts.md#phase
        frontend/clicks.md: frontend/web.md
        frontend/animation.md: frontend/artwork.md
        frontend/refusals.md: frontend/terminal.md#explain-a-refused-move
        frontend/words.md: frontend/languages.md
        frontend/undo.md: frontend/saving.md#undo
        frontend/desktop.md: frontend/artwork.md
        frontend/javascript.md: frontend/web.md#without-a-python-server
  - markdown-exec
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: google
            docstring_section_style: list
            extensions: [docs/_hooks/signatures.py]
            filters: ["!^_", "^__(init|call|len|iter|getitem)__$"]
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true
            members_order: source
            line_length: 80

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.snippets:
      base_path: [!relative $config_dir]
      check_paths: true
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  - toc:
      permalink: true
      toc_depth: 4

nav:
  - Start:
      - Home: index.md
      - start.md
      - game.md
      - concepts.md
      - tutorial.md
      - glossary.md
  - Playground: playground/index.md
  - Frontends:
      - frontend/index.md
      - frontend/terminal.md
      - frontend/artwork.md
      - frontend/web.md
      - frontend/multiplayer.md
      - frontend/server.md
      - frontend/saving.md
      - frontend/languages.md
      - frontend/testing.md
  - Examples:
      - gallery.md
      - recipes.md
  - Bots and AI:
      - ai/bots.md
      - ai/compare.md
      - ai/arena.md
      - ai/analysis.md
      - ai/encodings.md
      - ai/environments.md
      - ai/batch.md
      - ai/training.md
      - ai/speed.md
  - Specification:
      - spec/index.md
      - spec/state.md
      - spec/rules.md
      - spec/phases.md
      - spec/options.md
      - spec/valid-states.md
      - spec/violations.md
      - spec/events.md
      - spec/dice.md
      - spec/input.md
      - spec/sources.md
      - spec/model.md
      - spec/proofs.md
      - spec/vectors.md
      - spec/porting.md
  - Reference:
      - API:
          - reference/api/index.md
          - reference/api/core.md
          - reference/api/formats.md
          - reference/api/frontend.md
          - reference/api/ai.md
          - reference/api/envs.md
          - reference/api/engine.md
          - reference/api/testing.md
      - In detail:
          - reference/match.md
          - reference/words.md
          - reference/board.md
          - reference/schemas.md
          - reference/formats.md
          - reference/engine.md
          - reference/command.md
          - reference/competitions.md
          - reference/analysis.md
          - reference/encodings.md
          - reference/batch.md
          - reference/compatibility.md
  - Contributing:
      - contributing/index.md
      - contributing/options.md
      - contributing/manual.md
      - contributing/mutation.md
      - contributing/prover.md
      - contributing/trainer.md
      - contributing/release.md
