# The jobs that the demo command starts with.
- group: billing
  name: heartbeat
  description: Shows that firing works
  handler: echo
  param: ding
  schedule: {every: 2s}
- group: billing
  name: settle
  description: Settles payments in four shards, then has the report made
  handler: batch
  schedule: {cron: "*/20 * * * * ?"}
  shards: 4
  timeout: 1m
  children: [reports/settlement-report]
- group: billing
  name: fetch-rates
  description: Fails at its first attempt, and is retried
  handler: flaky
  schedule: {every: 30s}
  retry: {max: 3, backoff: 2s}
- group: billing
  name: month-end-invoices
  handler: batch
  schedule: {cron: "0 0 22 L * ?", zone: Asia/Shanghai}
  misfire: catch_up
- group: billing
  name: dunning-letters
  description: Paused
  handler: echo
  schedule: {cron: "0 9 * * MON-FRI"}
  enabled: false
- group: reports
  name: settlement-report
  description: Fired by settle
  handler: echo
  param: The report is ready
- group: reports
  name: refresh-cache
  description: Runs on every executor of the group, ten seconds after its last end
  handler: sleep
  param: "800"
  schedule: {delay: 10s}
  route: broadcast
- group: reports
  name: export-ledger
  description: Always fails, so that something needs attention
  handler: fail
  param: The archive is full (a sample failure)
  schedule: {every: 45s}
- group: reports
  name: rebuild-index
  description: On demand. Takes five minutes, so there is time to kill it
  handler: sleep
  param: "300000"
  overlap: skip
