#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

/// Lists what the format does not keep of the chart as a whole, whatever its states and transitions become.
void listWhatIsLeftBehind(Conversion& conversion, ForeignFormat format);

} // namespace statewick::foreign
