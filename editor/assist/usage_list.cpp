#include "editor/assist/usage_list.h"

#include "core/assist/naming.h"
#include "core/chart/code_places.h"
#include "core/chart/label.h"
#include "core/chart/usages.h"
#include "editor/assist/code_context.h"
#include "editor/display/element_display.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quick_pick.h"

#include <QPointer>

#include <algorithm>

namespace statewick {
namespace {

QString usageText(const ChartIndex& index, const Place& place) {
    if (const Transition* transition = index.findTransition(place.element.id);
        transition && place.key != "weight") {
        return toQString(labelText(*transition));
    }
    if (const std::optional<std::string> code = codeAt(index, place)) {
        return toQString(place.key + ": " + *code).simplified();
    }
    if (place.element.kind == Element::Kind::Variant || place.key == "value") {
        return QObject::tr("has it in a value");
    }
    if (place.key == "type" || place.key == "returns") {
        return QObject::tr("has it as a type");
    }
    return place.key == "handled" ? QObject::tr("is always handled") : QObject::tr("starts in it");
}

} // namespace

void showUsages(QWidget& owner, ChartDocument& document, const Element& element, std::optional<int> value) {
    const ChartIndex& index = document.index();
    const std::vector<Place> places = value
                                          ? findUsagesOfValue(index, element, *value, document.otherCharts())
                                          : findUsages(index, element, document.otherCharts());
    const QString name =
        value ? toQString(nameOf(index, {.element = element, .param = value})) : elementTitle(index, element);
    if (places.empty()) {
        emit document.refused(QObject::tr("Nothing in this chart uses %1.").arg(name));
        return;
    }
    constexpr int rowHeight = 26;
    QuickPick pick{QObject::tr("Usages of %1 (%2)").arg(name).arg(places.size()), {}};
    pick.size = {620, rowHeight * static_cast<int>(std::clamp<std::size_t>(places.size(), 3, 12))};
    for (const Place& place : places) {
        const auto go = [desk = QPointer(&CodeContext::of(document)), place] {
            if (desk) {
                emit desk->placeWanted(place);
            }
        };
        pick.entries.push_back({elementTitle(index, place.element), usageText(index, place), go});
    }
    QWidget& window = *owner.window();
    const QPoint corner =
        window.mapToGlobal(QPoint((window.width() - pick.size.width()) / 2, window.height() / 7));
    showQuickPick(window, corner, std::move(pick));
}

} // namespace statewick
