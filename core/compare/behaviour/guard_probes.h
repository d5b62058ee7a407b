#pragma once

#include "core/compare/behaviour/pairing.h"
#include "core/runtime/machine/program.h"

namespace statewick::inline comparing {

/// The older version, with a variable that turns true when one changed guard would answer otherwise in the
/// newer. A plan for that goal is likely to lead up to a difference. It is only a lead, which the hunter has
/// to play.
struct GuardProbe {
    std::shared_ptr<const Program> program;
    Node goal;
};

std::vector<GuardProbe> probesOfChangedGuards(const Program& before, const Program& after,
                                              const Pairing& pairing, std::size_t most);

} // namespace statewick::inline comparing
