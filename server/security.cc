#include "server/security.h"

#include <openssl/crypto.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/program/files.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

constexpr size_t kMinTokenBytes = 16;  // Too long to guess, even if it is only hex digits.

using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;
using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

auto Reader(const std::string& pem) {
  return std::unique_ptr<BIO, decltype(&BIO_free)>(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
}

absl::StatusOr<Certificate> FirstCertificate(const std::string& pem, const std::string& path) {
  Certificate certificate(PEM_read_bio_X509(Reader(pem).get(), nullptr, nullptr, nullptr),
                          X509_free);
  if (!certificate) return absl::InvalidArgumentError(path + " holds no PEM certificate");
  return certificate;
}

absl::Status LoadKeyPair(const ServerConfig& config, Security& security) {
  UC_ASSIGN_OR_RETURN(security.certificate_pem, ReadFile(config.tls_cert));
  UC_ASSIGN_OR_RETURN(security.key_pem, ReadFile(config.tls_key));
  UC_ASSIGN_OR_RETURN(const Certificate certificate,
                      FirstCertificate(security.certificate_pem, config.tls_cert));
  const auto no_password = [](char*, int, int, void*) { return -1; };
  const Key key(
      PEM_read_bio_PrivateKey(Reader(security.key_pem).get(), nullptr, no_password, nullptr),
      EVP_PKEY_free);
  if (!key)
    return absl::InvalidArgumentError(config.tls_key + " holds no unencrypted PEM private key");
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(config.tls_key, " is not the key of the certificate in ", config.tls_cert));
  }
  if (X509_cmp_current_time(X509_get0_notAfter(certificate.get())) < 0) {
    return absl::InvalidArgumentError("the certificate in " + config.tls_cert + " has expired");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> LoadTokens(const std::string& path) {
  UC_ASSIGN_OR_RETURN(const std::string text, ReadTokenText(path));
  std::vector<std::string> tokens;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const std::string& token = tokens.emplace_back(absl::StripAsciiWhitespace(line));
    if (token.size() < kMinTokenBytes || !std::ranges::all_of(token, absl::ascii_isgraph)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "token ", tokens.size(), " of ", path.empty() ? "UNDERCROFT_TOKEN" : path, " must be ",
          kMinTokenBytes,
          " or more printable ASCII characters with no spaces; `openssl rand -hex 32` makes one"));
    }
  }
  return tokens;
}

}  // namespace

absl::Status Security::Authenticate(absl::string_view authorization) const {
  if (tokens.empty()) return absl::OkStatus();
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return absl::UnauthenticatedError(
        "this server needs a bearer token, sent as `authorization: Bearer TOKEN`");
  }
  const absl::string_view offered = authorization.substr(kScheme.size());
  const bool known = std::ranges::any_of(tokens, [&](const std::string& token) {
    return token.size() == offered.size() &&
           CRYPTO_memcmp(token.data(), offered.data(), token.size()) == 0;
  });
  return known ? absl::OkStatus() : absl::UnauthenticatedError("the bearer token is wrong");
}

absl::StatusOr<Security> LoadSecurity(const ServerConfig& config, const Address& address) {
  const bool tls = !config.tls_cert.empty();
  if (tls == config.tls_key.empty()) {
    return absl::InvalidArgumentError("--tls-cert and --tls-key must be given together");
  }
  Security security;
  if (tls) UC_RETURN_IF_ERROR(LoadKeyPair(config, security));
  if (!config.tls_client_ca.empty()) {
    if (!tls) return absl::InvalidArgumentError("--tls-client-ca needs --tls-cert and --tls-key");
    UC_ASSIGN_OR_RETURN(security.client_ca_pem, ReadFile(config.tls_client_ca));
    UC_RETURN_IF_ERROR(FirstCertificate(security.client_ca_pem, config.tls_client_ca).status());
  }
  UC_ASSIGN_OR_RETURN(security.tokens, LoadTokens(config.token_file));

  const bool guarded = tls && (!security.tokens.empty() || !security.client_ca_pem.empty());
  if (!guarded && !address.IsLoopback() && !config.insecure) {
    return absl::InvalidArgumentError(absl::StrCat(
        address.ToString(),
        " is not loopback, so it needs TLS (--tls-cert and --tls-key) with --token-file or "
        "--tls-client-ca; or say --insecure"));
  }
  return security;
}

}  // namespace undercroft
