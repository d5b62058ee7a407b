#pragma once

#include <QSettings>

namespace statewick {

/// Where the editor keeps what it remembers from one run to the next.
inline QSettings storedPreferences() {
    return {QSettings::IniFormat, QSettings::UserScope, "statewick", "statewick"};
}

} // namespace statewick
