#pragma once

#include "core/base/json.h"

namespace statewick {

/// Tells an edited export from the one that was written. It goes by values, so neither spacing, the order of
/// keys nor the spelling of a number counts. Every step is exact in a double, so each runtime gets the same.
class ExportChecksum {
public:
    static constexpr std::string_view key = "checksum";

    /// Whether an export has the checksum that it names, if it names one.
    static bool fits(const Json& root);

    /// Takes in one member of an object.
    void add(std::string_view name, const Json& value);
    std::int64_t value() const { return m_sum; }

private:
    std::int64_t m_sum = 8;
};

} // namespace statewick
