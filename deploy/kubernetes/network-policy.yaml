# Only labelled pods of this namespace may call, only the monitoring namespace may scrape, and the
# server itself connects to nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: undercroft
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: undercroft}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: undercroft-client, operator: In, values: ["true"]}
      ports:
        - {port: grpc}
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - {port: metrics}
