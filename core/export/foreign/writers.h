#pragma once

#include "core/export/foreign/conversion.h"

// Each returns the whole file, and tells the conversion what it lost.
namespace statewick::foreign {

std::string writeScxml(Conversion& conversion);
std::string writeXstateJson(Conversion& conversion);
std::string writeXstateModule(Conversion& conversion);
std::string writeMermaid(Conversion& conversion);
std::string writePlantuml(Conversion& conversion);
std::string writeDot(Conversion& conversion);
std::string writeCsv(Conversion& conversion);

} // namespace statewick::foreign
