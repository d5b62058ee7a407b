#include "core/runtime/definition/export_checksum.h"

#include <cmath>

namespace statewick {
namespace {

constexpr std::int64_t checksumModulus = 2147483647;

std::int64_t mixed(std::int64_t digest, std::int64_t next) {
    return (digest * 48271 + next) % checksumModulus;
}

/// Without the square, values that changed places could cancel out.
std::int64_t scrambled(std::int64_t digest, std::int64_t next) {
    const std::int64_t joined = mixed(digest, next);
    const std::int64_t low = joined % 65536;
    return (joined + low * low) % checksumModulus;
}

std::int64_t digestOfText(std::string_view text) {
    std::int64_t digest = 6;
    for (const char byte : text) {
        digest = mixed(digest, static_cast<unsigned char>(byte));
    }
    return digest;
}

std::int64_t digestOfNumber(double number) {
    double whole = std::abs(number);
    int doublings = 0;
    for (; whole != std::floor(whole); whole *= 2) {
        ++doublings;
    }
    return mixed(mixed(number < 0 ? 5 : 4, doublings),
                 static_cast<std::int64_t>(std::fmod(whole, checksumModulus)));
}

std::int64_t digestOf(const Json& json) {
    if (json.isNumber()) {
        return digestOfNumber(json.toDouble().value_or(0));
    }
    if (json.isString()) {
        return digestOfText(json.text());
    }
    if (json.isArray()) {
        std::int64_t digest = 7;
        for (const Json& item : json.items()) {
            digest = scrambled(digest, digestOf(item));
        }
        return digest;
    }
    if (json.isObject()) {
        ExportChecksum checksum;
        for (const Json::Member& member : json.members()) {
            checksum.add(member.key, member.value);
        }
        return checksum.value();
    }
    if (json.isBool()) {
        return json.isTrue() ? 3 : 2;
    }
    return 1;
}

} // namespace

bool ExportChecksum::fits(const Json& root) {
    const Json* named = root.find(key);
    if (!named) {
        return true;
    }
    ExportChecksum checksum;
    for (const Json::Member& member : root.members()) {
        if (member.key != key) {
            checksum.add(member.key, member.value);
        }
    }
    return named->toInt() == checksum.value();
}

void ExportChecksum::add(std::string_view name, const Json& value) {
    m_sum = (m_sum + scrambled(digestOfText(name), digestOf(value))) % checksumModulus;
}

} // namespace statewick
