#pragma once

#include "core/base/result.h"

#include <functional>
#include <optional>
#include <string_view>

namespace statewick::inline analysis {

/// Runs a scenario one line at a time.
class LineRunner {
public:
    virtual ~LineRunner() = default;

    /// Returns an error for a line that cannot be understood, which ends the run.
    [[nodiscard]] virtual std::optional<Error> runLine(std::string_view text) = 0;
    /// Starts the machine or the world, if no line has.
    virtual void finish() = 0;
    /// Whether an `expect` has failed, or there was a fault or a broken rule.
    virtual bool hasFailed() const = 0;

    /// Every line, and then finish(). It gives up after a line if `isCancelled` says so.
    [[nodiscard]] std::optional<Error> runAll(std::string_view scenario,
                                              const std::function<bool()>& isCancelled = {});
};

} // namespace statewick::inline analysis
