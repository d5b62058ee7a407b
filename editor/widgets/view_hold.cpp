#include "editor/widgets/view_hold.h"

#include <QLayout>
#include <QVariant>
#include <QWidget>

namespace statewick {
namespace {

constexpr const char* viewHoldProperty = "viewHold";

} // namespace

void rearrange(QWidget& parent, ViewHold hold, const std::function<void()>& change) {
    QLayout& layout = *parent.layout();
    const ViewHold outer = holdOn(parent);
    parent.window()->setProperty(viewHoldProperty, static_cast<int>(hold));
    layout.setEnabled(false);
    change();
    layout.setEnabled(true);
    layout.invalidate();
    layout.activate();
    parent.window()->setProperty(viewHoldProperty, static_cast<int>(outer));
}

ViewHold holdOn(const QWidget& view) {
    return static_cast<ViewHold>(view.window()->property(viewHoldProperty).toInt());
}

} // namespace statewick
