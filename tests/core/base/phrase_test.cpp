#include "core/base/phrase.h"
#include "tests/support/suite.h"

using namespace statewick;

class PhraseTest : public QObject {
    Q_OBJECT

    static std::string inGerman(const char* english) {
        if (english == std::string_view("{} holds {}")) {
            return "{1} liegt in {0}";
        }
        if (english == std::string_view("too few: {}")) {
            return "{} {} {7}";
        }
        return english == std::string_view("a guard") ? "eine Bedingung" : "";
    }

private slots:
    void cleanup() { setPhraseTranslator(nullptr); }

    void partsFillTheBracesInOrder() {
        QCOMPARE(phrase("{} {} {} {}", std::string("a"), "b", 'c', std::size_t{4}), "a b c 4");
        QCOMPARE(phrase("{0}, {1} and {0}", -1, 2), "-1, 2 and -1");
    }

    void otherBracesAreText() {
        QCOMPARE(phrase("write {...} or } for {} {", "it"), "write {...} or } for it {");
        QCOMPARE(phrase("{} and {}", "{}", "{0}"), "{} and {0}");
    }

    void aTranslationMayReorderTheParts() {
        setPhraseTranslator(inGerman);
        QCOMPARE(phrase("{} holds {}", "Calm", "Idle"), "Idle liegt in Calm");
    }

    void whatHasNoTranslationStaysEnglish() {
        setPhraseTranslator(inGerman);
        QCOMPARE(phrase("Delete {}", "hp"), "Delete hp");
    }

    void aTranslationThatWantsMorePartsDoesNoHarm() {
        setPhraseTranslator(inGerman);
        QCOMPARE(phrase("too few: {}", 1), "1 {} {7}");
    }

    void aMarkedTextIsTranslatedWhenItIsUsed() {
        constexpr std::string_view marked = phraseForLater("a guard");
        QCOMPARE(phraseOf(marked), "a guard");
        setPhraseTranslator(inGerman);
        QCOMPARE(phraseOf(marked), "eine Bedingung");
    }
};

STATEWICK_SUITE(PhraseTest)
#include "phrase_test.moc"
