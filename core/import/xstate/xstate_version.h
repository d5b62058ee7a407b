#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

enum class XstateVersion : std::uint8_t { Four, Five };

/// Nothing if the config has no key that only one version knows.
std::optional<XstateVersion> versionOfKeys(const Json& root);

/// With no `version` it is read as version 5, which is listed where that matters. `isOfSource` says that the
/// config was written from JavaScript.
Result<ForeignMachine> readXstateConfig(const Json& root, std::string_view text,
                                        std::optional<XstateVersion> version, bool isOfSource);

/// Once all is read: makes the machine enter and leave states as its version does, or lists where it will
/// not. `assignsFirst` is version 4's default, in which each `assign` of a step comes before its other
/// actions.
void followXstateVersion(ForeignMachine& machine, XstateVersion version, bool assignsFirst);

} // namespace statewick::importing
