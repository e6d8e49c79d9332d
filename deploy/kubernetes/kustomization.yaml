apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

images:
  - name: undercroft
    newName: undercroft # With your registry before it.
    newTag: &version 0.2.0

# A release is one generator version with one recipe directory. Raise the number in both places
# whenever either changes: the new release then gets a Service of its own beside the old one.
nameSuffix: -r1
labels:
  - includeSelectors: true
    pairs:
      app.kubernetes.io/name: undercroft
      app.kubernetes.io/instance: undercroft-r1
  # A Deployment's selector cannot be changed, so another image under the same name is refused.
  - pairs:
      app.kubernetes.io/version: *version
    fields:
      - {kind: Deployment, path: spec/selector/matchLabels, create: true}
      - {kind: Deployment, path: spec/template/metadata/labels, create: true}

resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml

configMapGenerator:
  - name: undercroft-recipes
    # Your own recipes, such as `- recipes/sewers.yaml`. If any is in a subfolder, see `items` in
    # deployment.yaml too.
    files: []
    options:
      # A changed recipe under the same release name is refused when it is applied.
      disableNameSuffixHash: true
      immutable: true

# These files are yours to make, and git ignores them. A changed secret restarts the pods in turn.
secretGenerator:
  - name: undercroft-tls
    type: kubernetes.io/tls
    files: [secrets/tls.crt, secrets/tls.key]
  - name: undercroft-tokens
    files: [secrets/tokens]
