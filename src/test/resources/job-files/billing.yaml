groups:
  - name: billing
    title: 结算

calendars:
  - name: bank
    holidays: [2027-01-01, 2027-10-01]

jobs:
  - group: billing
    name: settle
    handler: echo
    param: 0123
    schedule: {cron: "0 30 2 * * ?", zone: Asia/Shanghai, calendar: bank}
    retry: {max: 3, backoff: 10s}
    children: [report]
  - group: billing
    name: report
    handler: echo
    param: 22:30
    shards: 2
    schedule: {every: 1h}
  - group: billing
    name: tidy
    enabled: false
    script:
      language: shell
      source: |
        cd /var/spool/billing
        rm -f *.done

flows:
  - group: billing
    name: end-of-day
    ordered: true
    businessDate: {workingDays: -1, calendar: bank}
    steps:
      - {name: settle, job: settle}
      - {name: report, job: billing/report, after: [settle]}
