apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: undercroft
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: undercroft}
