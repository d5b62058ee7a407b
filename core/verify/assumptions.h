#pragma once

#include "core/search/cone_of_influence.h"

namespace statewick::search {

/// What a verdict on the chart takes for granted. With `isOneReaction`, a proof allows for one event from
/// inside each call.
std::vector<std::string> assumptionsAbout(const Definition& definition, const ConeOfInfluence& cone,
                                          bool isOneReaction);

} // namespace statewick::search
