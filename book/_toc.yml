format: jb-book
root: index
parts:
  - caption: The results
    chapters:
      - file: chapters/scorecard
      - file: chapters/explore
        sections:
          - glob: datasets/*
      - file: docs/glossary
  - caption: The Comparison paper
    chapters:
      - file: chapters/introduction
      - file: chapters/learners
      - file: chapters/methods
      - file: chapters/datasets
      - file: chapters/tailness
      - file: chapters/baselines
      - file: chapters/geometry
      - file: chapters/classification
      - file: chapters/regression
      - file: chapters/views
      - file: chapters/tails-and-loss
      - file: chapters/nature
      - file: chapters/duration
      - file: chapters/stability
  - caption: The Condensation paper
    chapters:
      - file: chapters/spaces
      - file: chapters/matching
      - file: chapters/generators
      - file: chapters/coresets
      - file: chapters/transfer
      - file: chapters/privacy
      - file: chapters/search
  - caption: Beyond the papers
    chapters:
      - file: chapters/against-random
      - file: chapters/protocol
      - file: chapters/our-methods
      - file: chapters/rare-events
      - file: chapters/for-a-learner
      - file: chapters/large-tables
      - file: chapters/tuning
      - file: chapters/choosing
  - caption: Use it
    chapters:
      - file: chapters/distill
      - file: docs/usage
      - file: docs/jobs
      - file: docs/input
      - file: docs/files
      - file: docs/large-tables
      - file: docs/privacy
      - file: docs/methods
      - file: docs/guided
      - file: docs/paper-b
      - file: docs/datasets
      - file: docs/study
      - file: docs/your-method
  - caption: Reference
    chapters:
      - file: api
      - file: command-line
      - file: chapters/credits
      - file: docs/benchmarks
      - file: docs/development
      - file: references
