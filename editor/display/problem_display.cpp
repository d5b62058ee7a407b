#include "editor/display/problem_display.h"

#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

QColor severityColour(Severity severity) {
    if (severity == Severity::Hint) {
        return theme().hint;
    }
    return severity == Severity::Error ? theme().error : theme().warning;
}

QIcon severityIcon(Severity severity) {
    return icon(toQString(wordFor(severity)), severityColour(severity));
}

void addToBadge(Badges& badges, const Id& element, Severity severity, const std::string& sentence) {
    constexpr Badge::Level levels[] = {Badge::Level::Error, Badge::Level::Warning, Badge::Level::Hint};
    constexpr qsizetype longestText = 1000;
    if (element.empty()) {
        return;
    }
    Badge& badge = badges[element];
    badge.level = std::max(badge.level, levels[static_cast<int>(severity)]);
    if (badge.text.size() < longestText) {
        badge.text += badge.text.isEmpty() ? "" : "\n";
        badge.text += toQString(sentence);
    }
}

Badges badgesFor(const std::vector<Problem>& problems) {
    Badges badges;
    for (const Problem& problem : problems) {
        addToBadge(badges, problem.anchor.id, problem.severity(),
                   problem.isInOwnFile ? problem.message : problem.where + ": " + problem.message);
    }
    return badges;
}

} // namespace statewick
