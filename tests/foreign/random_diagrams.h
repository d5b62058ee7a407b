#pragma once

#include <string>

// Seeded diagrams as people write them, in which every arrow has an event of its own.
namespace statewick::test {

std::string randomMermaidStates(unsigned seed);
std::string randomFlowchart(unsigned seed);
std::string randomPlantUml(unsigned seed);

} // namespace statewick::test
