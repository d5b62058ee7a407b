#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>

class QKeyEvent;

namespace statewick {

/// Puts a field over a cell or a title of a table. It stays open while its text is refused, so that no typing
/// is lost.
class FloatingField : public QObject {
    Q_OBJECT

public:
    struct Request {
        QString name;
        /// What it lies on, and where. An empty rectangle means that what it edits is gone.
        QWidget* parent = nullptr;
        std::function<QRect()> place = {};
        QString text = {};
        /// Returns whether the text was taken. It is not called for text that has not changed.
        std::function<bool(const QString&)> commit = {};
        /// The key that opened it, which replaces the text.
        QString typed = {};
        bool takesLines = false;
        /// If there are any, it is a drop-down list.
        QStringList choices = {};
    };

    explicit FloatingField(QWidget& owner) : m_owner(owner) {}

    void open(Request request);
    /// Takes what is typed, and returns whether the field is closed.
    bool finish();
    /// As finish(), for something that has to wait. A field that stays open gets the focus back.
    bool makeWay();
    /// Closes the field, and changes nothing.
    void abandon();
    void followPlace();

signals:
    /// Enter or Tab has closed it, and wants the cell so many columns and rows further on.
    void wentOn(int columns, int rows);
    void cancelled();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* newField();
    QString text() const;
    bool handleKey(const QKeyEvent& event);

    QWidget& m_owner;
    Request m_request;
    QPointer<QWidget> m_field;
    /// What the field gave back when it was opened, which is not always what it was given.
    QString m_firstText;
    bool m_isCommitting = false;
};

} // namespace statewick
