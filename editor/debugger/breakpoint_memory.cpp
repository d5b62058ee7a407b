#include "editor/debugger/breakpoint_memory.h"

#include "core/files/read_file.h"
#include "editor/debugger/run_control.h"
#include "editor/document/document.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/stored_preferences.h"

namespace statewick {
namespace {

/// A list with a map for each file, the one that was used last coming first.
constexpr const char* debuggedFilesSetting = "debuggedFiles";
constexpr qsizetype mostDebuggedFiles = 50;
/// Of a file's breakpoints, and of its watches.
constexpr qsizetype mostKeptOfAFile = 100;

/// In the order of Breakpoint::Kind.
QStringList breakpointKindWords() {
    return {"state", "transition", "event", "condition", "microstep"};
}

/// The newest stay, so that those on deleted elements, which cannot be seen, are the first to go.
template <class List>
List newestOfAFile(const List& list) {
    return list.mid(std::max<qsizetype>(list.size() - mostKeptOfAFile, 0));
}

QString settingKeyOf(const Document& document) {
    return toQString(canonicalPath(document.path()));
}

void storeBreakpointsAndWatches(const RunControl& run, const Document& document) {
    if (document.path().empty()) {
        return;
    }
    QVariantList breakpoints;
    for (const auto& [templateName, list] : run.allBreakpoints()) {
        for (const Breakpoint& breakpoint : list) {
            breakpoints.append(QVariant(QStringList{
                toQString(templateName), breakpointKindWords().at(static_cast<int>(breakpoint.kind)),
                toQString(breakpoint.subject)}));
        }
    }
    QStringList watches;
    for (const std::string& watch : run.watches()) {
        watches.append(toQString(watch));
    }
    const QString path = settingKeyOf(document);
    QSettings settings = storedPreferences();
    const QVariantList before = settings.value(debuggedFilesSetting).toList();
    QVariantList files = before;
    files.removeIf([&path](const QVariant& file) { return file.toMap().value("path").toString() == path; });
    if (!breakpoints.isEmpty() || !watches.isEmpty()) {
        files.prepend(QVariantMap{{"path", path},
                                  {"breakpoints", newestOfAFile(breakpoints)},
                                  {"watches", newestOfAFile(watches)}});
    }
    if (files != before) {
        settings.setValue(debuggedFilesSetting, files.mid(0, mostDebuggedFiles));
    }
}

void recallBreakpointsAndWatches(RunControl& run, const QVariantMap& file) {
    BreakpointsByTemplate breakpoints;
    for (const QVariant& stored : file.value("breakpoints").toList()) {
        const QStringList parts = stored.toStringList();
        if (const qsizetype kind = breakpointKindWords().indexOf(parts.value(1)); kind >= 0) {
            breakpoints[parts.value(0).toStdString()].push_back(
                {static_cast<Breakpoint::Kind>(kind), parts.value(2).toStdString()});
        }
    }
    std::vector<std::string> watches;
    for (const QString& watch : file.value("watches").toStringList()) {
        watches.push_back(watch.toStdString());
    }
    run.setAllBreakpoints(std::move(breakpoints));
    run.setWatches(std::move(watches));
}

} // namespace

void rememberBreakpointsAndWatches(RunControl& run, const Document& document) {
    const QString path = document.path().empty() ? QString() : settingKeyOf(document);
    const auto store = [&run, &document] { storeBreakpointsAndWatches(run, document); };
    for (const QVariant& file : storedPreferences().value(debuggedFilesSetting).toList()) {
        if (!path.isEmpty() && file.toMap().value("path").toString() == path) {
            recallBreakpointsAndWatches(run, file.toMap());
            // That makes it the last to be forgotten.
            store();
        }
    }
    QObject::connect(&run, &RunControl::breakpointsChanged, &document, store);
    QObject::connect(&run, &RunControl::watchesChanged, &document, store);
    QObject::connect(&document, &Document::saved, &run, store);
}

} // namespace statewick
