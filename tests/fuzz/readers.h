#pragma once

#include "core/chart/chart_reader.h"
#include "core/import/importer.h"
#include "core/runtime/machine/machine.h"

// Each reader takes any text, uses whatever it could read, and aborts if a promise is broken.
namespace statewick::fuzz {

void readAsCode(const std::string& text);
void readAsScenario(const std::string& text);
void readAsChart(const std::string& text);
void readAsDrawing(const std::string& text);
void readAsExport(const std::string& text);
void readAsSave(const std::string& text);
void readAsWorld(const std::string& text);
void readAsWorldScenario(const std::string& text);
void readAsBalance(const std::string& text);
void readAsProject(const std::string& text);
void readAsMerge(const std::string& text);
void readAsAGamesMessages(const std::string& text);
void readAsTheEditorsMessages(const std::string& text);
void readAsForeign(ImportFormat format, const std::string& text);

/// A file among the frozen samples, which are all that an input may name.
std::string samplePath(std::string_view name);
bool leavesItsFolder(std::string_view path);
bool includesFromElsewhere(const Shared<State>& state);

void require(bool holds, std::string_view promise);

template <class T>
T required(Result<T> result, std::string_view promise) {
    require(static_cast<bool>(result), result ? "" : std::string(promise) + ": " + result.error().toString());
    return std::move(*result);
}

/// It saves as itself; and if it has no errors, its export loads and runs.
void useChart(const ChartFile& file);
/// Starts it if need be, sends it every event, and restores its save.
void useMachine(Machine machine);

} // namespace statewick::fuzz
