# Example rules for Prometheus. They watch the scheduler itself; alerts about single jobs come from Carillon's channels.
# They expect the scrape job to be named "carillon".
groups:
  - name: carillon
    rules:
      - alert: CarillonNotScheduling
        expr: absent(carillon_slices{job="carillon"} > 0)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No Carillon node owns any jobs, so nothing fires.

      - alert: CarillonNodeDown
        expr: up{job="carillon"} == 0 or carillon_lease_valid == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is down or has lost its database."

      - alert: CarillonHeld
        expr: max(carillon_held) == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: An operator has held all firing for half an hour.

      - alert: CarillonFallingBehind
        expr: max(carillon_schedule_lag_seconds > 30) unless max(carillon_held) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Due fires have waited {{ $value | humanizeDuration }} to be read.

      - alert: CarillonRunsStartLate
        expr: histogram_quantile(0.99, sum by (le) (rate(carillon_lateness_seconds_bucket[10m]))) > 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One scheduled run in a hundred starts more than 5 s late.

      - alert: CarillonPreReadSlow
        expr: histogram_quantile(0.9, sum by (instance, le) (rate(carillon_pre_read_seconds_bucket[5m]))) > 2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The pre-read on {{ $labels.instance }} takes over 2 s. Look at the database.

      - alert: CarillonBacklog
        expr: sum(carillon_backlog_runs{phase="waiting"}) > 1000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} due runs wait for an executor or for an earlier run."

      - alert: CarillonManyFailures
        expr: |
          sum(rate(carillon_runs_total{state=~"failed|timed_out|lost"}[15m]))
            / sum(rate(carillon_runs_total[15m])) > 0.2
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of runs fail."

      - alert: CarillonGroupLostItsExecutors
        expr: max by (group) (carillon_executors) == 0 and max by (group) (max_over_time(carillon_executors[1d])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Group {{ $labels.group }} has no executor.

      - alert: CarillonAlertsUndelivered
        expr: max(carillon_alert_deliveries_failing > 0)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: An alert channel is failing, so job failures may go unheard.
