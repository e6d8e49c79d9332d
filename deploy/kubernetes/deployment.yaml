apiVersion: apps/v1
kind: Deployment
metadata:
  name: undercroft
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # A Service named undercroft would set variables that start with UNDERCROFT_.
      enableServiceLinks: false
      # The drain delay, the drain, and a margin.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: undercroft}
      containers:
        - name: server
          image: undercroft
          env:
            - {name: UNDERCROFT_RECIPES, value: /recipes}
            - {name: UNDERCROFT_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: UNDERCROFT_TLS_KEY, value: /secrets/tls/tls.key}
            - {name: UNDERCROFT_TOKEN_FILE, value: /secrets/tokens/tokens}
            # For the probes and Prometheus, on IPv4 and IPv6. The network policy keeps other pods out.
            - {name: UNDERCROFT_METRICS_LISTEN, value: "[::]:9090"}
            - {name: UNDERCROFT_METRICS_INSECURE, value: "true"}
            - {name: UNDERCROFT_DRAIN_DELAY_SECONDS, value: "10"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: metrics, containerPort: 9090}
          startupProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: recipes, mountPath: /recipes, readOnly: true}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
            - {name: tokens, mountPath: /secrets/tokens, readOnly: true}
      volumes:
        - name: recipes
          configMap:
            name: undercroft-recipes
            # A ConfigMap has no folders. To have fragments, give the path of every file, as in
            # [{key: sewers.yaml, path: sewers.yaml}, {key: loot.yaml, path: parts/loot.yaml}].
            items: []
        - name: tls
          secret: {secretName: undercroft-tls, defaultMode: 0440}
        - name: tokens
          secret: {secretName: undercroft-tokens, defaultMode: 0440}
