import org.aspectj.lang.annotation.AfterReturning;
import org.aspectj.lang.annotation.Aspect;

@Aspect
public class Shouting {
    @AfterReturning(pointcut = "execution(String Greeter.greet(..))", returning = "greeting")
    public void shout(String greeting) {
        System.out.println("woven " + greeting.toUpperCase());
    }
}
