package demo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Has JUnit 5 run this class's tests. */
public class JUnit {
    public static void main(String[] args) {
        var listener = new SummaryGeneratingListener();
        var request = LauncherDiscoveryRequestBuilder.request().selectors(selectClass(JUnit.class)).build();
        LauncherFactory.create().execute(request, listener);
        listener.getSummary().getFailures().forEach(failure -> System.out.println(failure.getException()));
        System.out.println(listener.getSummary().getTestsSucceededCount() + " tests passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one", "two"})
    void aShortWordHasThreeLetters(String word) {
        assertEquals(3, word.length());
    }

    @Nested
    class Numbers {
        @Test
        void aWordIsNoNumber() {
            assertThrows(NumberFormatException.class, () -> Integer.parseInt("one"));
        }
    }
}
