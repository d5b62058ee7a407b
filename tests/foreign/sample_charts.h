#pragma once

#include "core/export/foreign/foreign_export.h"

namespace statewick::test {

struct SampleChart {
    std::string name;
    Definition definition;
};

/// From members as chartOf() takes them. Aborts on an error.
Definition definitionOf(const std::string& members);

/// Each example that has states.
std::vector<SampleChart> exampleSamples();
/// Even seeds give only structure; odd ones add code, timers and choices.
std::vector<SampleChart> randomSamples(unsigned count);
/// The same charts with tasks, rations, repeating timers, enums and translated text.
std::vector<SampleChart> format2Samples(unsigned count);

/// A chain of states, events and strings whose text is syntax to some other tool.
SampleChart hostileSample();
const std::vector<std::string>& hostileTexts();

/// Aborts if it fails.
ForeignExport exportOf(const Definition& definition, ForeignFormat format);

/// The other caveats are of nothing that a bout can see.
std::vector<ExportLoss> caveatsAboutQt(const ForeignExport& exported);

/// Takes out whatever the format says that it loses, until it loses nothing. Absent if that cannot be done.
std::optional<Definition> cutDownFor(Definition definition, ForeignFormat format, bool heedsCaveats);

} // namespace statewick::test
