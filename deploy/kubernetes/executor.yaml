# A StatefulSet, so that run logs and undelivered results outlive a pod.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: carillon-executor
spec:
  serviceName: carillon-executor
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: carillon-executor}
  template:
    metadata:
      labels: {app.kubernetes.io/name: carillon-executor}
    spec:
      # Keep it above --drain-timeout, with time to deliver the last results.
      terminationGracePeriodSeconds: 80
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: executor
          image: carillon
          args:
            - executor
            - --scheduler=http://carillon:8080
            - --group=examples
            - --ip=$(POD_IP)
            - --drain-timeout=60s
            - --log-format=json
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - name: CARILLON_GROUP_TOKEN
              valueFrom:
                secretKeyRef: {name: carillon, key: group-token}
          ports:
            - {name: runs, containerPort: 9999}
          readinessProbe:
            tcpSocket: {port: runs}
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {memory: 384Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/carillon}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: carillon-executor
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: carillon-executor}
