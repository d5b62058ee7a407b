#include "core/scenario/line_runner.h"

#include "core/base/text.h"

namespace statewick::inline analysis {

std::optional<Error> LineRunner::runAll(std::string_view scenario, const std::function<bool()>& isCancelled) {
    if (scenario.ends_with('\n')) {
        scenario.remove_suffix(1);
    }
    for (const std::string& line : split(scenario, '\n')) {
        if (std::optional<Error> error = runLine(line); error || (isCancelled && isCancelled())) {
            return error;
        }
    }
    finish();
    return std::nullopt;
}

} // namespace statewick::inline analysis
