#pragma once

#include <QCache>
#include <QStaticText>
#include <QStyledItemDelegate>

namespace statewick {

/// For a table that is painted in every frame of a run. Qt's own delegate shapes each text three times in
/// each paint, and this one remembers it.
class OneLineDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    const QStaticText& shaped(const QString& text, const QFont& font, int width) const;

    static constexpr int mostRemembered = 1000;
    mutable QCache<QString, QStaticText> m_shaped{mostRemembered};
};

} // namespace statewick
