# The night that docs/night.md builds. The demo puts its own folder in place of /srv/inbox.
resources:
  - {name: core, limit: 2, description: The core database}
jobs:
  - {group: billing, name: cards-clear, handler: sleep, param: "1500", resources: [core]}
  - {group: billing, name: clearing-file, handler: file, timeout: 2h, param: '{"path": "/srv/inbox/clearing-${businessDate:yyyyMMdd}.csv", "quietFor": "2s"}'}
  - {group: billing, name: list-branches, handler: echo, param: '["north", "south", "east", "west", "online"]'}
  - {group: billing, name: accrue, handler: echo, overlap: allow, resources: [core], priority: 9}
  - {group: billing, name: post-totals, handler: echo}
  - {group: billing, name: print-statements, handler: sleep, param: "2000", resources: [core], priority: 2}
  - {group: billing, name: archive, handler: sleep, param: "800"}
  - {group: billing, name: open-day, handler: echo, param: "Open for ${businessDate+1}"}
flows:
  - group: billing
    name: cards
    description: Another team's flow, which the night waits for.
    steps:
      - {name: clear, job: cards-clear}
  - group: billing
    name: statements
    description: Runs as a step of the night.
    steps:
      - {name: print, job: print-statements}
      - {name: archive, job: archive, after: [print]}
  - group: billing
    name: night
    description: Its first run waits for 01:00, which you can release, and then for a second person, which you are.
    schedule: {cron: "0 0 23 * * ?"}
    ordered: true
    timeout: 30h
    alerts: {deadline: 7h}
    steps:
      - {name: rates, waitFor: {event: rates, timeout: 2h}}
      - {name: cards, waitFor: {flow: cards, timeout: 3h}}
      - {name: file, job: clearing-file}
      - {name: split, job: list-branches, after: [rates, cards, file]}
      - {name: accrue, job: accrue, after: [split], shardsFrom: split, parallel: 2}
      - {name: totals, job: post-totals, after: [accrue], param: "At ${message:rates}: ${message:accrue}"}
      - {name: statements, flow: statements, after: [totals]}
      - {name: late, waitFor: {time: "01:00"}, after: [totals]}
      - {name: open, job: open-day, after: [statements, late], approval: true, secondPerson: true}
