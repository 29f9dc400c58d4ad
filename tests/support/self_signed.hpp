#pragma once

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <memory>
#include <string>

namespace thorp::testing {

/// A certificate for one IP address, and its key, which never leaves memory.
struct SelfSigned {
    explicit SelfSigned(const std::string& address) {
        constexpr long day_seconds = 86400;
        X509* made = certificate.get();
        X509_set_version(made, X509_VERSION_3);
        X509_gmtime_adj(X509_getm_notBefore(made), -day_seconds);
        X509_gmtime_adj(X509_getm_notAfter(made), day_seconds);
        X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                                   reinterpret_cast<const unsigned char*>("thorp test"), -1, -1, 0);
        X509_set_issuer_name(made, X509_get_subject_name(made));
        X509_EXTENSION* names =
            X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, ("IP:" + address).c_str());
        X509_add_ext(made, names, -1);
        X509_EXTENSION_free(names);
        X509_set_pubkey(made, key.get());
        X509_sign(made, key.get(), EVP_sha256());
    }

    void write_certificate(const std::string& path) const {
        BIO* file = BIO_new_file(path.c_str(), "w");
        PEM_write_bio_X509(file, certificate.get());
        BIO_free(file);
    }

    std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key{
        EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
    std::unique_ptr<X509, decltype(&X509_free)> certificate{X509_new(), X509_free};
};

} // namespace thorp::testing
