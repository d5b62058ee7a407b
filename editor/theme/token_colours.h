#pragma once

#include <QColor>

#include <vector>

namespace statewick {

/// Colours for the states of a world's agents, ordered so that neighbours contrast. All suit both themes.
inline const std::vector<QColor>& tokenColours() {
    static const std::vector<QColor> colours{0x3b82f6, 0xf59e0b, 0xe5484d, 0x22a565, 0x9d5bd2, 0x12a5b8,
                                             0xec6cb0, 0xa0714f, 0x93b818, 0x4f46c8, 0xf2711c, 0x6b7a90};
    return colours;
}

} // namespace statewick
