package demo;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

public class Words {
    public static void main(String[] args) {
        Map<Integer, Long> lengths = Arrays.stream("the quick brown fox".split(" "))
                .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting()));
        lengths.forEach((length, count) -> System.out.println(length + ": " + count));
    }
}
