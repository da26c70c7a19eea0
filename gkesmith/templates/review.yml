# Checks the deployments, and tells the reviewer what the pull request destroys.
# It uses no cloud credentials and no secrets. The pull request's code runs with a read-only token.
name: Review

on:
  pull_request:
    # Editing the description can accept a loss.
    types: [opened, synchronize, reopened, edited]

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    defaults:
      run:
        shell: bash
        working-directory: . # the folder that holds cdktf.json
    outputs:
      report: ${{ steps.upload.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 2 # HEAD is the merge, and its first parent is the target branch
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
          cache: pip
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: "22"
      - run: pip install -r requirements.txt
      - run: python -m gkesmith check
      - name: Review
        env:
          DESCRIPTION: ${{ github.event.pull_request.body }}
        run: |
          printf '%s\n' "$DESCRIPTION" > "$RUNNER_TEMP/description.txt"
          python -m gkesmith review --base 'HEAD^1' --format markdown \
            --accept-from "$RUNNER_TEMP/description.txt" |
            tee "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Keep an older review from standing
        if: failure()
        run: |
          [ -s "$RUNNER_TEMP/review.md" ] || printf '%s\n' '<!-- gkesmith review -->' \
            '## gkesmith review: Could not review this change' \
            'See the log of the failed check.' > "$RUNNER_TEMP/review.md"
      - id: upload
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: review
          path: ${{ runner.temp }}/review.md
          overwrite: true

  # The only job that may write. It checks out nothing, and runs none of the pull request's code.
  # A fork's token cannot comment, so its review is on the summary page of the check.
  comment:
    needs: review
    if: >-
      !cancelled() && needs.review.outputs.report &&
      github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: review
      - name: Write or update the comment
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          id=$(gh api --paginate "$ISSUES/$NUMBER/comments" --jq '.[]
            | select(.user.login == "github-actions[bot]")
            | select(.body | startswith("<!-- gkesmith review -->")) | .id' | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/$id" --field body=@review.md
          else
            gh api --silent "$ISSUES/$NUMBER/comments" --field body=@review.md
          fi
