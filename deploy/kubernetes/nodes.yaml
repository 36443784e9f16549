apiVersion: apps/v1
kind: Deployment
metadata:
  name: carillon
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: carillon}
  template:
    metadata:
      labels: {app.kubernetes.io/name: carillon}
    spec:
      # 5 s for the Service to drop the pod, then up to 25 s for the node to hand over.
      terminationGracePeriodSeconds: 40
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: carillon}
      containers:
        - name: node
          image: carillon
          args: [server, --log-format, json]
          env:
            - name: CARILLON_DATABASE
              valueFrom:
                secretKeyRef: {name: carillon, key: database}
            - name: CARILLON_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: carillon, key: admin-token}
            - name: CARILLON_ADMIN_PASSWORD
              valueFrom:
                secretKeyRef: {name: carillon, key: admin-password}
          ports:
            - {name: http, containerPort: 8080}
          # A node answers 503 until its migrations are done, which may take minutes on a long history.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 768Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/carillon}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: carillon
spec:
  selector: {app.kubernetes.io/name: carillon}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: carillon
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: carillon}
