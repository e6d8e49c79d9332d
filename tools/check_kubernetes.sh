#!/usr/bin/env bash
# Applies deploy/kubernetes to a real API server on loopback, with no nodes. It needs etcd,
# kube-apiserver, kubectl and openssl, and is not part of CI.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
started=()
clean_up() {
  ((${#started[@]} == 0)) || kill -KILL "${started[@]}"
  rm -rf "$work"
}
trap clean_up EXIT
free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

cp -r deploy/kubernetes "$work/manifests"
secrets=$work/manifests/secrets
mkdir -p "$secrets"
openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost \
  -addext subjectAltName=IP:127.0.0.1 -keyout "$secrets/tls.key" -out "$secrets/tls.crt" 2>/dev/null
openssl rand -hex 32 >"$secrets/tokens"
token=$(openssl rand -hex 32)
echo "$token,admin,admin,system:masters" >"$work/users.csv"

store=http://127.0.0.1:$(free_port)
etcd --data-dir "$work/etcd" --listen-client-urls "$store" --advertise-client-urls "$store" \
  --listen-peer-urls "http://127.0.0.1:$(free_port)" >"$work/etcd.log" 2>&1 &
started+=($!)
port=$(free_port)
kube-apiserver --etcd-servers "$store" --bind-address 127.0.0.1 --secure-port "$port" \
  --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
  --tls-cert-file "$secrets/tls.crt" --tls-private-key-file "$secrets/tls.key" \
  --token-auth-file "$work/users.csv" --authorization-mode RBAC \
  --service-account-issuer https://127.0.0.1 --service-account-key-file "$secrets/tls.key" \
  --service-account-signing-key-file "$secrets/tls.key" --service-cluster-ip-range 10.0.0.0/24 \
  >"$work/api.log" 2>&1 &
started+=($!)
disown -a

kube() {
  kubectl --kubeconfig /dev/null --cache-dir "$work/cache" --server "https://127.0.0.1:$port" \
    --certificate-authority "$secrets/tls.crt" --token "$token" --namespace games "$@"
}
for _ in {1..120}; do
  ! kube get --raw /readyz >/dev/null 2>&1 || break
  sleep 1
done
kube create namespace games || { tail "$work/api.log" && exit 1; }
kube label namespace games pod-security.kubernetes.io/warn=restricted
apply() { kube apply --validate=strict --warnings-as-errors --kustomize "$work/manifests"; }
apply
selector=$(kube get service undercroft-r1 --output 'jsonpath={.spec.selector}')

# Edits the kustomization, and expects the API server to refuse the result and keep the Service.
refuses() {
  cp "$work/manifests/kustomization.yaml" "$work/before.yaml"
  sed -i "$2" "$work/manifests/kustomization.yaml"
  if apply >"$work/refusal" 2>&1 || ! grep -q immutable "$work/refusal"; then
    echo "FAILED: $1 under the same release name was not refused" >&2
    exit 1
  fi
  [[ $(kube get service undercroft-r1 --output 'jsonpath={.spec.selector}') == "$selector" ]]
  echo "refused: $1 under the same release name"
  cp "$work/before.yaml" "$work/manifests/kustomization.yaml"
}
echo 'extends: crypt' >"$work/manifests/sewers.yaml"
refuses "another recipe" 's/files: \[\]/files: [sewers.yaml]/'
refuses "another image" 's/&version .*/\&version 99.0.0/'

sed -i 's/-r1$/-r2/; s/files: \[\]/files: [sewers.yaml]/' "$work/manifests/kustomization.yaml"
apply >/dev/null
kube get services --output wide
